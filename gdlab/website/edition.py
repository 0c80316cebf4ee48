"""Build one edition's pages with Sphinx, MyST-NB and the book theme."""

import io
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import myst_nb
import nbformat
import sphinx_book_theme
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from gdlab import course
from gdlab.pages import in_language, render
from gdlab.website import extension
from gdlab.website.font import write_math_font
from gdlab.website.lessons import web_notebook
from labhelpers.language import _

HERE = Path(__file__).parent
LOCALES = {"en": "en", "zh": "zh_CN"}
OTHER_EDITION = {
    "en": {"language": "zh", "name": "中文", "folder": "zh/"},
    "zh": {"language": "en", "name": "English", "folder": "../"},
}


def build_edition(lessons: Sequence[Path], language: str, site: Path) -> None:
    with TemporaryDirectory() as name, in_language(language):
        source = Path(name) / "source"
        files = source / "files"
        files.mkdir(parents=True)
        for lesson in lessons:
            nbformat.write(web_notebook(lesson, files), source / lesson.name)
        write_math_font(files / "_static" / "math.woff")
        title = _("Gradient descent and linear regression")
        (source / "index.md").write_text(home_page(title, lessons), encoding="utf-8")

        pages = Path(name) / "pages"  # MyST-NB leaves its working files beside this folder
        warnings = io.StringIO()
        with patch_docutils(), docutils_namespace():
            Sphinx(
                srcdir=source,
                confdir=None,
                outdir=pages,
                doctreedir=Path(name) / "doctrees",
                buildername="html",
                confoverrides=settings(title, language),
                status=None,
                warning=warnings,
            ).build()
        shutil.copytree(pages, course.edition_folder(site, language), dirs_exist_ok=True)
    if warnings.getvalue():  # such as a link that leads nowhere
        print(warnings.getvalue())


def home_page(title: str, lessons: Sequence[Path]) -> str:
    contents = "\n".join(lesson.stem for lesson in lessons)
    welcome = render("gdlab.website", "home.html")
    return f"# {title}\n\n{welcome}\n\n```{{toctree}}\n:maxdepth: 1\n\n{contents}\n```\n"


def settings(title: str, language: str) -> dict[str, Any]:
    return {
        "extensions": [myst_nb.__name__, sphinx_book_theme.__name__, extension.__name__],
        "project": title,
        "language": LOCALES[language],
        "exclude_patterns": ["files"],
        "myst_enable_extensions": ["dollarmath"],
        "myst_dmath_double_inline": True,
        "nb_execution_mode": "off",
        "nb_code_prompt_show": _("Show the code"),
        "nb_code_prompt_hide": _("Hide the code"),
        "smartquotes": False,
        "templates_path": [str(HERE / "templates" / "theme")],
        "html_title": title,
        "html_theme": "sphinx_book_theme",
        "html_theme_options": {
            "article_header_end": ["other-edition.html", "article-header-buttons.html"],
            "navbar_persistent": [],
            "footer_content_items": [],
            "use_download_button": False,
            "use_fullscreen_button": False,
        },
        "html_context": {"other_edition": OTHER_EDITION[language], "default_mode": "auto"},
        "html_math_renderer": extension.MATH_RENDERER,
        "html_search_language": extension.SEARCH_LANGUAGE,
        "html_static_path": [str(HERE / "static")],
        "html_favicon": str(HERE / "static" / "icon.svg"),
        "html_css_files": ["course.css"],
        "html_js_files": [("explorers.js", {"defer": "defer"})],
        "html_extra_path": ["files"],
        "html_copy_source": False,
        "html_use_index": False,
    }
