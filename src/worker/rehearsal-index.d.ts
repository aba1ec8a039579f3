/** The keys and base64 values of a small index, which scripts/bundle.js builds. */
export declare const values: [string, string][];
