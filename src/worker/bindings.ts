/** The part of a KV namespace that the Worker uses. */
export interface KvReader {
  get(key: string, options: { type: 'arrayBuffer'; cacheTtl: number }): Promise<ArrayBuffer | null>;
  get(keys: string[], options: { type: 'text'; cacheTtl: number }): Promise<Map<string, string | null>>;
}

export interface Bindings {
  INDEX: KvReader;
  /** The secret that opens private indexes. */
  EDGE25_TOKEN?: string;
  RATE_LIMITER?: { limit(options: { key: string }): Promise<{ success: boolean }> };
}
