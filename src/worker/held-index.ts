import { equal } from 'hono/utils/buffer';
import { IndexError } from '../format/errors.ts';
import { Manifest, readManifestFrame } from '../format/manifest.ts';

/** Resolves to nothing where the bytes are no manifest that this Worker can read. */
const openIfReadable = (stored: Uint8Array): Promise<Manifest | undefined> =>
  Manifest.open(stored).catch((error: unknown) => {
    if (error instanceof IndexError) return undefined;
    throw error;
  });

/** A stored manifest, opened, with the previous one that `publish` may have attached. */
export class HeldIndex {
  readonly manifest: Manifest;
  /** The newest manifest is for another version of the Worker, so `manifest` is the one before it. */
  readonly isPrevious: boolean;
  readonly stored: Uint8Array;
  private opened: Manifest | undefined;

  private constructor(manifest: Manifest, isPrevious: boolean, stored: Uint8Array) {
    this.manifest = manifest;
    this.isPrevious = isPrevious;
    this.stored = stored;
  }

  /** Gives `held` again if nothing has changed, which keeps all that the engine has worked out from its manifest. */
  static async open(stored: Uint8Array, held?: HeldIndex): Promise<HeldIndex> {
    if (held && equal(held.stored.buffer as ArrayBuffer, stored.buffer as ArrayBuffer)) return held;
    try {
      return new HeldIndex(await Manifest.open(stored), false, stored);
    } catch (error) {
      if (!(error instanceof IndexError && error.code === 'version_mismatch')) throw error;
      // During an upgrade the index changes before the Worker does.
      const previous = await openIfReadable(readManifestFrame(stored).rest);
      if (!previous) throw error;
      return new HeldIndex(previous, true, stored);
    }
  }

  /** Opened on first use, since most isolates never need it. */
  async previous(): Promise<Manifest | undefined> {
    this.opened ??= await openIfReadable(this.manifest.frame.rest);
    return this.opened;
  }
}
