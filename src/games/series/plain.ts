import { damagedHistory } from '../../history/line.js';
import type { PlainView } from '../../projections/plain.js';
import type { SeriesRules } from './rules.js';

/** A program's own game begins again as it began. Only its view can name `winners`: the lowest score may be best. */
export const plainSeries: SeriesRules<PlainView & { readonly winners?: unknown }> = {
  rankedBy: 'wins',
  round({ status, scores, winners }) {
    const lines = Object.entries(scores).map(([name, score]) => ({ name, score, scoreWithHandicap: score }));
    const won = status === 'over' && Array.isArray(winners) ? winners.map(String) : [];
    return { begun: status !== 'waiting', entrants: Object.keys(scores), lines, winners: won };
  },
  async opener({ game }, history) {
    for await (const [first] of history) if (first?.command) return first.command.body;
    throw damagedHistory(game, 0);
  },
};
