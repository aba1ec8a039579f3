import { inspect } from 'node:util';
import { IndexError } from '../../src/format/errors.ts';
import { RequestError } from '../../src/search/request.ts';
import { UserError } from '../user-error.ts';

/** One line for what a user can mend, system errors included, and a stack trace for a fault of ours. */
export function describeFailure(error: unknown): string {
  const mendable =
    error instanceof UserError ||
    error instanceof IndexError ||
    error instanceof RequestError ||
    (error instanceof Error && 'syscall' in error);
  return mendable ? `error: ${error.message}` : inspect(error);
}
