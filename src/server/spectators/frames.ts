import { deltaBetween } from '../../io/delta.js';
import type { GameView } from '../../projections/projection.js';

/** How a spectator takes views: as server-sent events, or on a socket, whole or as deltas. */
export type Format = 'stream' | 'views' | 'deltas';

/** One view of a game, which is serialised once in each format, however many spectators get it. */
export class Frame {
  readonly #whole = new Map<Format, Buffer>();
  readonly #deltas = new WeakMap<GameView, Buffer>();
  #view: GameView | undefined;
  #json: string | undefined;

  constructor(
    readonly revision: number,
    content: GameView | string,
  ) {
    if (typeof content === 'string') this.#json = content;
    else this.#view = content;
  }

  get view(): GameView {
    return (this.#view ??= JSON.parse(this.#json ?? '') as GameView);
  }

  whole(format: Exclude<Format, 'deltas'>): Buffer {
    let bytes = this.#whole.get(format);
    if (!bytes) {
      const json = (this.#json ??= JSON.stringify(this.#view));
      const text = format === 'stream' ? `id: ${this.revision}\ndata: ${json}\n\n` : `{"type":"view","view":${json}}`;
      this.#whole.set(format, (bytes = Buffer.from(text)));
    }
    return bytes;
  }

  deltaFrom(before: GameView): Buffer {
    let bytes = this.#deltas.get(before);
    if (!bytes) {
      const delta = deltaBetween(before, this.view) ?? [];
      this.#deltas.set(before, (bytes = Buffer.from(JSON.stringify({ type: 'delta', delta }))));
    }
    return bytes;
  }
}

/** One spectator's messages. A delta starts from the last view that this spectator was sent, however many it missed. */
export function serialiser(format: Format): (frame: Frame) => Buffer {
  if (format !== 'deltas') return frame => frame.whole(format);
  let last: GameView | undefined;
  return frame => {
    const bytes = last ? frame.deltaFrom(last) : frame.whole('views');
    last = frame.view;
    return bytes;
  };
}
