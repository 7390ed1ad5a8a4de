import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Answers } from '../../../errors/question.js';
import type { LeagueOutcome } from '../../../services/leagues/service.js';
import type { LineUps, MatchResult } from '../../../projections/league/view.js';
import { leaguePath } from '../../browser/navigation.js';
import { client } from '../../browser/server.js';
import { stored } from '../../browser/stored.js';
import { ownName } from '../../browser/tokens.js';
import { Changes, Preview, type Changed } from '../../corrections/changes.js';
import { Signature, signatureIn, unsigned } from '../../corrections/signed-form.js';
import { AskingForm } from '../../ui/asking-form.js';
import { Button, classes } from '../../ui/button.js';
import type { Answers as Typed } from '../../ui/form.js';
import { Icon } from '../../ui/icon.js';
import { Loading, Problem } from '../../ui/states.js';
import { useCurrent, useLatest } from '../../ui/use-latest.js';
import { matchNote, matchTitle, useLeague } from '../league.js';
import { MatchScore } from '../sheet/match-score.js';
import { altersEntered, faultIn, linesOf, rowsOf, vacancyRows, withEmptied, type Row } from './recap.js';
import { RecapGrid } from './recap-grid.js';
import { Unpaired } from './unpaired.js';

interface Saved extends Partial<Changed> {
  readonly team: string | undefined;
}

/** A week's recap sheets, one match after another. */
export function RecapPage(): VNode {
  const { name, table } = useLeague();
  const { matches, week } = table;
  const isDue = ({ status }: MatchResult): boolean => status === 'scheduled';
  const [team, choose] = useState((matches.find(isDue) ?? matches[0])?.teams[0]);
  const [saved, setSaved] = useState<Saved>();
  const { value: lineUps, error } = useLatest(() => client.leagues.lineUps(name, week), [table]);
  const matchOf = (one: string | undefined): MatchResult | undefined => matches.find(({ teams }) => teams[0] === one);
  const match = matchOf(team) ?? matches[0];
  const last = saved && matchOf(saved.team);
  const notice = useRef<HTMLElement>(null);
  // On a phone the button that saves is far below.
  useEffect(() => notice.current?.scrollIntoView({ block: 'nearest' }), [saved]);
  if (!match) return <Unpaired />;

  const onSaved = (changed?: Changed): void => {
    setSaved({ team: match.teams[0], ...changed });
    const next = matches.find(each => each !== match && isDue(each));
    if (next && !changed) choose(next.teams[0]);
  };
  return (
    <div class="recap-page">
      <div class="match-list" role="group" aria-label="Match">
        {matches.map(each => (
          <button key={each.teams[0]} type="button" aria-pressed={each === match} onClick={() => choose(each.teams[0])}>
            <span class={classes('tick', each.status === 'over' && 'done')}>
              <Icon name={each.status === 'over' ? 'check' : 'dash'} />
            </span>
            {matchTitle(each)}
            {each.status === 'over' && <span class="unseen">, entered</span>}
          </button>
        ))}
      </div>
      <div class="stack">
        {last && (
          <section ref={notice} class="card stack tight" aria-label="Saved">
            <p class="row apart" role="status">
              <strong>Saved: {matchTitle(last)}</strong>
              <a href={leaguePath(name, undefined, { week })}>See the sheet</a>
            </p>
            <MatchScore match={last} />
            {saved.changes && <Changes title="This has changed" changes={saved.changes} warnings={saved.warnings} />}
          </section>
        )}
        <Problem error={error} />
        {lineUps ? (
          <RecapForm key={match.teams[0]} match={match} lineUps={lineUps} onSaved={onSaved} />
        ) : (
          <Loading what="the line-ups" />
        )}
      </div>
    </div>
  );
}

interface FormProps {
  readonly match: MatchResult;
  readonly lineUps: LineUps;
  /** With what it changed, if it was a correction or has a warning. */
  readonly onSaved: (changed?: Changed) => void;
}

function RecapForm({ match, lineUps, onSaved }: FormProps): VNode {
  const { name, table, token } = useLeague();
  const { stream, week, rules } = table;
  // What is typed outlasts a reload, and a look at another page.
  const kept = stored<readonly Row[] | null>('localStorage', `recap.${stream}.${week}.${match.teams.join()}`, null);
  const draft = useCurrent(kept);
  // The answer to a save may come before the table that shows it. Until then the grid must not fall back to empty rows.
  const [sent, setSent] = useState<{ readonly rows: readonly Row[]; readonly before: MatchResult }>();
  const entered =
    sent && JSON.stringify(sent.before) === JSON.stringify(match)
      ? sent.rows
      : rowsOf(match, lineUps, rules.games, rules.sheetHandicaps);
  useEffect(() => setSent(undefined), [JSON.stringify(match)]);
  const rows = draft ?? entered;
  const [typed, counting] = [linesOf(rows), linesOf(entered)];
  const lines = withEmptied(typed, counting);
  const fault = faultIn(rows, lineUps);
  const correcting = altersEntered(typed, counting);
  const saving = useRef(false);
  const [failures, setFailures] = useState(0);
  const [timesFound, setTimesFound] = useState(0);

  const save = async (fields: Typed, answers: Answers): Promise<void> => {
    if (fault) throw new Error(fault);
    const signed = correcting ? signatureIn(fields) : undefined;
    const whole = [...rows, ...vacancyRows(typed, counting, match.teams, answers)];
    const recap = { week, lines: withEmptied(linesOf(whole), counting), ...signed };
    kept.next(whole);
    saving.current = true;
    try {
      const changed = await client.leagues.recap(name, recap, { token, answers });
      if (signed) ownName.next(signed.by);
      if (changed.recorded.length > 0) setSent({ rows: whole, before: match });
      kept.next(null);
      onSaved(signed || changed.warnings.length > 0 ? changed : undefined);
    } catch (error) {
      setFailures(failures + 1);
      throw error;
    } finally {
      saving.current = false;
    }
  };
  // A save whose answer was lost may have been stored all the same. Only the league can tell, as it knows every spelling.
  useEffect(() => {
    if (saving.current || !draft || fault || typed.length === 0 || counting.length === 0) return;
    const found = ({ recorded, changes, warnings }: LeagueOutcome): void => {
      if (recorded.length + changes.length + warnings.length > 0 || kept.value !== draft || saving.current) return;
      kept.next(null);
      setTimesFound(timesFound + 1);
      onSaved();
    };
    // A refusal means that what is typed is not what is stored, and saving it will say why.
    client.leagues.recap(name, { week, lines, ...unsigned }, { token, dryRun: true }).then(found, () => {});
  }, [JSON.stringify(match), failures]);

  return (
    <section class="card stack recap" aria-label="Recap">
      <header class="row apart">
        <h2>
          {matchTitle(match)} <small class="quiet">{matchNote(match) ?? (match.lanes && `Lanes ${match.lanes}`)}</small>
        </h2>
        {draft && (
          <Button look="plain" icon="undo" onClick={() => kept.next(null)}>
            Discard what I typed
          </Button>
        )}
      </header>
      <AskingForm
        key={timesFound}
        submit={correcting ? 'Record the correction' : 'Save the match'}
        ready={draft !== null && lines.length > 0}
        onSubmit={save}
      >
        <RecapGrid teams={match.teams} rows={rows} lineUps={lineUps} onChange={next => kept.next(next)} />
        {correcting && !fault && (
          <>
            <Signature />
            <Preview
              of={{ week, lines, ...unsigned }}
              rehearse={recap => client.leagues.recap(name, recap, { token, dryRun: true })}
            />
          </>
        )}
      </AskingForm>
    </section>
  );
}
