import { IndexError } from '../format/errors.ts';
import { RequestError } from '../search/request.ts';

/** A refusal or failure with its own status. */
export class HttpError extends Error {
  override name = 'HttpError';
  readonly status: number;
  readonly code: string;
  readonly headers: Record<string, string>;

  constructor(status: number, code: string, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.headers = headers;
  }
}

export function toHttpError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof RequestError) return new HttpError(400, error.code, error.message);
  if (error instanceof IndexError) return new HttpError(503, error.code, error.message);
  console.error(error);
  return new HttpError(500, 'internal', "The search failed. The Worker's log has the cause.");
}
