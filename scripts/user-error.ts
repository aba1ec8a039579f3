/** A failure that the user can mend. The CLI prints its message without a stack trace. */
export class UserError extends Error {
  override name = 'UserError';
}
