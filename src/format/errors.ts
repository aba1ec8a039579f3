export type IndexErrorCode = 'value_missing' | 'value_damaged' | 'version_mismatch';

/** The stored index cannot give a right answer. */
export class IndexError extends Error {
  override name = 'IndexError';
  readonly code: IndexErrorCode;

  constructor(code: IndexErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
