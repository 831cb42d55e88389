import type { Background } from './level.js';
import { decodePicture } from './pictures.js';

/** The open level's background, decoded. */
export class Backdrop {
  picture: HTMLCanvasElement | undefined;
  #wantedId: string | undefined;
  #prepared: { id: string; decoded: Promise<HTMLCanvasElement> } | undefined;

  /** Rejects a picture that cannot be shown, before it replaces one that can. */
  prepare({ id, file }: Background): Promise<HTMLCanvasElement> {
    if (this.#prepared?.id !== id) this.#prepared = { id, decoded: decodePicture(file) };
    return this.#prepared.decoded;
  }

  /** Resolves to true if `picture` has become another picture. */
  async show(background: Background | undefined): Promise<boolean> {
    if (background?.id === this.#wantedId) return false;
    this.#wantedId = background?.id;
    this.picture = undefined;
    if (!background) return false;
    const picture = await this.prepare(background);
    if (background.id !== this.#wantedId) return false;
    this.picture = picture;
    return true;
  }
}
