/** How long work tells the user where it stands. */
export interface Reporter {
  note(text: string): void;
  progress(activity: string, done: number, total: number): void;
  /** Sets what to say of the live index, should the command fail or be interrupted from here on. */
  ifStopped(outcome: string): void;
}
