/**
 * Gives a function that puts work off until every request that is ready has been read. The jobs then run back to back,
 * and so do their answers: the model stays in the processor's cache, which reading and writing sockets would empty.
 */
export function createGrouping(): <Result>(work: () => Result) => Promise<Result> {
  let allRead: Promise<void> | undefined;
  const release = (resolve: () => void): void => {
    allRead = undefined;
    resolve();
  };
  return (work) => {
    allRead ??= new Promise((resolve) => setImmediate(release, resolve));
    return allRead.then(work);
  };
}
