interface Sample {
  readonly roundTripMs: number;
  /** The server's wall time less this side's steady time. */
  readonly offset: number;
}

const keptSamples = 8;

/** The server's wall time, as well as pings can tell it. This computer's own date plays no part. */
export class ServerClock {
  #samples: readonly Sample[] = [];

  /** Starts afresh, because a new connection may have reached another server. */
  reset(serverNow: number): void {
    this.#samples = [{ roundTripMs: Infinity, offset: serverNow - performance.now() }];
  }

  sample(sentAt: number, serverNow: number): void {
    const receivedAt = performance.now();
    const sample = { roundTripMs: receivedAt - sentAt, offset: serverNow - (sentAt + receivedAt) / 2 };
    this.#samples = [...this.#samples, sample].slice(-keptSamples);
  }

  get roundTripMs(): number | undefined {
    const latest = this.#samples.at(-1)?.roundTripMs;
    return latest === Infinity ? undefined : latest;
  }

  /** Trusts the quickest round trip, which left the least room for error. */
  now(): number {
    const [best] = this.#samples.toSorted((a, b) => a.roundTripMs - b.roundTripMs);
    return performance.now() + (best?.offset ?? 0);
  }
}
