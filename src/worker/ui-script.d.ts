/** The search box's script, which scripts/bundle.js builds from src/ui. */
export declare const script: string;
/** Its entity tag, quoted. */
export declare const tag: string;
