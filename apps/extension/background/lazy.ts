export interface Lazy<Value> {
  (): Promise<Value>;
  /** The next call loads it again. */
  reset(): void;
}

/** Loads a value once for each life of the background script. A failure is not kept, so the next call tries again. */
export function lazy<Value>(load: () => Promise<Value>): Lazy<Value> {
  let loading: Promise<Value> | undefined;
  const reset = (): void => {
    loading = undefined;
  };
  const get = (): Promise<Value> => {
    loading ??= load().catch((error) => {
      reset();
      throw error;
    });
    return loading;
  };
  return Object.assign(get, { reset });
}
