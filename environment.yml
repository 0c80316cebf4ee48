name: gdlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - babel>=2.14
  - beautifulsoup4>=4.12
  - charset-normalizer>=3.3
  - ipython>=8.20
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - lazy-loader>=0.4
  - markdown-it-py>=3.0
  - matplotlib-base>=3.9
  - mdit-py-plugins>=0.4
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - nbval>=0.11
  - nh3>=0.3
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=10.1
  - psutil>=5.9
  - pygments>=2.17
  - python-calamine>=0.6.1,<0.13
  - scikit-learn>=1.5
  - tqdm>=4.66
  - pip
  - pip:
      # Some conda mirrors hold only older releases of these two.
      - chardet>=7.6
      - latex2mathml>=3.80
      - --editable .
