import { useEffect, useState } from 'preact/hooks';

/** The answer to the latest question. The one before stays until it comes, so nothing flickers. */
export function useAnswer<Answer>(ask: () => Promise<Answer> | null, inputs: unknown[]): Answer | null {
  const [answer, setAnswer] = useState<Answer | null>(null);
  useEffect(() => {
    let isLatest = true;
    Promise.resolve(ask()).then((value) => isLatest && setAnswer(value));
    return () => {
      isLatest = false;
    };
  }, inputs);
  return answer;
}
