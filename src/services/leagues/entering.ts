import type { Sending } from '../../commands/handler.js';
import type { EnterBowler } from '../../domain/league/commands.js';
import { meantOn, nameForNamesake } from '../../domain/league/namesakes.js';
import { bowlerKey, findTeam } from '../../domain/league/state.js';
import { answerTo, question, unanswered, type Answers } from '../../errors/question.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Notice } from './counting.js';
import { identify } from './identify.js';
import type { UnitOfWork } from './unit-of-work.js';

/**
 * Enters a bowler, once it is clear who is meant. The league's rules took a change without a reason in earlier
 * releases, and must go on deciding those commands alike, so the reason is asked for here.
 */
export async function enterBowler(
  unit: UnitOfWork,
  given: EnterBowler,
  answers: Answers | undefined,
  sending: Sending,
): Promise<Notice[]> {
  const before = (await unit.league()).head.state;
  const team = given.team && (findTeam(before, given.team) ?? given.team);
  await identify(unit, [{ name: given.bowler, team: team ?? null }], { from: 'roster', answers }, sending);
  const { season, head } = await unit.league();
  const { state, bowlers } = season;
  const enter = (command: EnterBowler): Promise<unknown> =>
    unit.send(head.stream, [command], { ...sending, category: 'league' });

  const first = bowlers.get(bowlerKey(state, given.bowler));
  // Namesakes are remembered under the name that they share, of which this may be another spelling.
  const shared = [given.bowler, first?.name].find(name => name && meantOn(state, name, team ?? null));
  const meant = shared && meantOn(state, shared, team ?? null);
  const namesake = meant && meant !== first?.name ? bowlers.get(bowlerKey(state, meant)) : undefined;
  const isNamesake = given.namesake || (!!team && team !== first?.team && namesake !== undefined);
  const known = isNamesake ? namesake : first;
  const changesFigures =
    (given.average !== undefined && given.average !== (known?.entry?.average ?? null)) ||
    (given.games !== undefined && given.games !== (known?.entry?.games ?? 0));
  const isSigned = given.by !== undefined && given.reason !== undefined;

  if (known && known.nights.length > 0 && changesFigures && !isSigned) {
    const { name, entry } = known;
    const average =
      typeof entry?.average === 'number' ? `an entering average of ${entry.average}` : 'no entering average';
    const ownName = nameForNamesake(state, given.bowler, team === known.entry?.team ? null : (team ?? null));
    const refusal = `${name} has bowled with ${average}. Say who changes it, and why.`;
    if (isNamesake) throw new ScorebookError('league.reason-needed', refusal);
    const text = `${refusal} Or is this another ${given.bowler}?`;
    const asked = question(`name:${given.bowler}`, text, [['new', `This is another one, to be listed as ${ownName}`]]);
    if (!answerTo(asked, answers)) throw unanswered([asked], 'league.reason-needed');
    await enter({ ...given, namesake: true });
    return [];
  }

  await enter(isNamesake ? { ...given, bowler: shared ?? given.bowler, namesake: true } : given);
  if (isNamesake || isSigned || !first?.team || !team || team === first.team) return [];
  const advice = `If you meant another ${first.name}, move this one back, and enter the other as a namesake.`;
  return [{ game: head.stream, message: `${first.name} moves from ${first.team} to ${team}. ${advice}` }];
}
