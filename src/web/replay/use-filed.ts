import { hasCode } from '../../errors/scorebook-error.js';
import type { GameEvent } from '../../games/kinds.js';
import { isOfficial } from '../../domain/officials.js';
import type { Recorded } from '../../domain/history.js';
import { holdsReceipt } from '../../history/evidence.js';
import { damagedHistory, parseEvent } from '../../history/line.js';
import { describeOfficial } from '../../projections/official-sentences.js';
import { describePlainly } from '../../projections/plain.js';
import { attributed } from '../../projections/senders.js';
import { blobInput } from '../checker/blob-input.js';
import { useLatest } from '../ui/use-latest.js';
import { Recording } from './recording.js';

/** As much of a history as can be replayed. */
export interface Filed {
  readonly recording: Recording;
  /** Its events are only listed, since the page has no rules to fold them with. */
  readonly lacksRules: boolean;
  /** Why the rest cannot be. */
  readonly error?: unknown;
}

/** Reads a history's lines a chunk at a time, so that the page draws meanwhile. A game's earlier lines stand in until then. */
export function useFiled(game: string, lines: Blob | undefined): Filed | undefined {
  const { value } = useLatest(async () => ({ game, filed: lines && (await record(game, lines)) }), [lines]);
  return value?.game === game ? value.filed : undefined;
}

async function record(game: string, lines: Blob): Promise<Filed> {
  const recording = new Recording();
  let lacksRules = false;
  function append(event: Recorded): void {
    try {
      recording.append(event as GameEvent, lacksRules ? describe(event) : undefined);
    } catch (error) {
      if (lacksRules || event.revision > 0 || !hasCode(error, 'history.too-new')) throw error;
      lacksRules = true;
      append(event);
    }
  }
  try {
    const text = await blobInput(lines).text();
    for await (const batch of text.lines(line => damagedHistory(game, line - 1)))
      for (const line of batch) if (!holdsReceipt(line)) append(parseEvent(line, game, recording.last + 1));
    return { recording, lacksRules };
  } catch (error) {
    return { recording, lacksRules, error };
  }
}

function describe(event: Recorded): string {
  return attributed(isOfficial(event) ? describeOfficial(event) : describePlainly(event), event);
}
