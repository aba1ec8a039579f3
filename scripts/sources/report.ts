export interface LeftOut {
  /** The file or folder, as reached from the input that the user named. */
  path: string;
  /** A short phrase, shared by all that were left out for the same cause. */
  reason: string;
}

/** Complete once the documents have all been read. */
export interface SourceReport {
  leftOut: LeftOut[];
  warnings: string[];
}

/** `total` is known for pages, and unknown for the records of a catalog. */
export type ProgressListener = (done: number, total?: number) => void;
