// Sphinx's search page calls this to cut a query into words, once its index has loaded.
var splitQuery = (query) => {
  const { terms, titleterms } = Search._index;
  const knownRuns = (word, size) =>
    [...word]
      .map((_, start) => word.slice(start, start + size))
      .filter((run) => run.length === size && (run in terms || run in titleterms));
  const words = query.match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}_])+/gu) ?? [];
  return words.flatMap((word) => {
    if (!/\p{Script=Han}/u.test(word)) return [word];
    return [knownRuns(word, 3), knownRuns(word, 2), [word]].find((runs) => runs.length);
  });
};
