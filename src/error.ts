/** A fault that the user can mend: bad input, a damaged file, a limit passed. Its message names the cause. */
export class PhishsieveError extends Error {
  override readonly name = 'PhishsieveError';

  constructor(
    /** A stable kebab-case name for programs, such as `model-damaged`. */
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
