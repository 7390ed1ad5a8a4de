import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { from, type Observable } from 'rxjs';
import type { BowlingCommand } from '../../../domain/bowling/commands.js';
import type { BowlerView, BowlingView } from '../../../projections/bowling/view.js';
import { count } from '../../../projections/count.js';
import type { CountedLine } from '../../../projections/league/view.js';
import { FrameDialog } from '../../bowling/frame-dialog.js';
import { Scoreboard } from '../../bowling/scoreboard.js';
import { gamePath, momentPath } from '../../browser/navigation.js';
import { once } from '../../browser/once.js';
import { client } from '../../browser/server.js';
import { hostToken } from '../../browser/tokens.js';
import { SignedForm } from '../../corrections/signed-form.js';
import { Button } from '../../ui/button.js';
import { Field, Form, type Answers } from '../../ui/form.js';
import { Icon } from '../../ui/icon.js';
import { Loading, Problem } from '../../ui/states.js';
import { useCurrent, useLatest } from '../../ui/use-latest.js';
import { capitalised } from '../../ui/wording.js';
import { useLeague } from '../league.js';
import { Amendments } from '../office/amendments.js';
import { Protests } from '../office/protests.js';
import { useRecord } from '../office/use-record.js';
import { RulingForm } from '../ruling-form.js';
import { Figure, type Subject } from '../subject.js';
import { useWeek } from '../use-week.js';

type Asked = Extract<Subject, { kind: 'line' }>;

/** One bowler's one game: its balls, its replay, and what has been protested or corrected in it. */
export function LineExplained(asked: Asked): VNode {
  const { game, line } = asked;
  const { name, table, token, asOf, beside } = useLeague();
  const { value: view, error } = useLatest(
    () => (asOf === undefined ? client.watch(game) : from(client.view(game, { asOf }))) as Observable<BowlingView>,
    [game, asOf],
  );
  const host = useLatest(async () => token && client.leagues.token(name, { game }, { token }), [token]).value;
  const { value: counts } = useLatest(
    async () => (await client.leagues.games(name, beside ?? { asOf })).includes(game),
    [game, table.revision],
  );
  const scorers = useCurrent(hostToken(game));
  const mayProtest = asOf === undefined && Boolean(token ?? scorers);
  const counted = useCounted(asked);
  const { record, refresh } = useRecord();
  const [frame, setFrame] = useState<number>();
  const [action, setAction] = useState<Action>();
  if (!view) return error ? <Problem error={error} /> : <Loading what="the game" />;

  const bowler = view.bowlers.find(each => each.name === (counted?.line ?? line));
  const protests = record?.protests.filter(each => each.game === game && each.against === bowler?.name) ?? [];
  const amendments = record?.amendments.filter(({ games }) => games.includes(game)) ?? [];
  const done = (): void => {
    setAction(undefined);
    refresh();
  };
  return (
    <>
      {counted && <Working {...counted} />}
      {bowler && bowler.frames.length > 0 && (
        <Scoreboard view={{ ...view, bowlers: [bowler] }} onFrame={(_, number) => setFrame(number)} />
      )}
      {bowler && action ? (
        <ActionForm action={action} view={view} bowler={bowler} onDone={done} />
      ) : (
        <>
          {counts === false && <p class="notice caution small">This game does not count in {name}.</p>}
          {bowler?.totalOnly && <p class="quiet small">It was entered as a total, with no balls.</p>}
          {host && bowler?.frames[0] && <p class="quiet small">Choose a frame to correct it.</p>}
          <div class="row">
            <a class="button" href={asOf === undefined ? gamePath(game, 'replay') : momentPath(game, view.revision)}>
              <Icon name="play" /> Replay
            </a>
            {asOf === undefined && (
              <a class="button" href={gamePath(game, 'audit')}>
                Audit
              </a>
            )}
            {token && bowler && counts && bowler.frames.length === 0 && (
              <Button onClick={() => setAction('correct')}>Correct the score</Button>
            )}
            {mayProtest && bowler && counts && (
              <Button icon="flag" onClick={() => setAction('protest')}>
                Protest
              </Button>
            )}
            {token && bowler && counts && (
              <Button look="plain" onClick={() => setAction('release')}>
                Stop counting it
              </Button>
            )}
          </div>
          {!mayProtest && asOf === undefined && counts && (
            <p class="quiet small">
              To protest this score, tell the secretary what it should be. The protest and its ruling then show here.
            </p>
          )}
          <Protests protests={protests} onRuled={refresh} />
          {amendments.length > 0 && <h3>Corrections to this game</h3>}
          <Amendments amendments={amendments} />
        </>
      )}
      {bowler && frame !== undefined && (
        <FrameDialog
          view={view}
          bowler={bowler.name}
          number={frame}
          token={host}
          league={name}
          onClose={() => setFrame(undefined)}
        />
      )}
    </>
  );
}

/** A line is in its match, unless it was bowled for no team. */
function useCounted({ game, line, week, bowler }: Asked): CountedLine | undefined {
  const { name, table, asOf, beside } = useLeague();
  const matches = useWeek(week).value?.matches ?? [];
  const record = useLatest(
    async () => bowler !== null && client.leagues.bowler(name, bowler, beside ?? { asOf }),
    [table],
  ).value;
  const nights = [...matches.flatMap(({ sides }) => sides), ...(record ? record.nights : [])];
  return nights.flatMap(({ lines }) => lines).find(each => each.game === game && each.line === line);
}

function Working({ score, handicap, number, week, team, bowler, explanation, finished }: CountedLine): VNode {
  return (
    <dl class="working">
      <div>
        <dt>Game {number}</dt>
        <dd>
          <strong>{score}</strong> {explanation ? capitalised(explanation) : !finished && 'So far'}
        </dd>
      </div>
      <div>
        <dt>With handicap</dt>
        <dd>
          <strong>{score + handicap}</strong>
          <span>
            {score} + {bowler === null ? handicap : <Figure of={{ kind: 'bowler', bowler, week }}>{handicap}</Figure>}
            {team && (
              <>
                , for <Figure of={{ kind: 'match', week, team, number }}>{team}</Figure>
              </>
            )}
          </span>
        </dd>
      </div>
    </dl>
  );
}

type Action = 'correct' | 'protest' | 'release';

interface ActionProps {
  readonly action: Action;
  readonly view: BowlingView;
  readonly bowler: BowlerView;
  readonly onDone: () => void;
}

function ActionForm({ action, view: { game, bowlers }, bowler, onDone }: ActionProps): VNode {
  const { name, token: official } = useLeague();
  const token = official ?? hostToken(game).value ?? undefined;
  const protest = async ({ text, number }: Answers): Promise<void> => {
    const [by = '', reason = ''] = ['by', 'reason'].map(text);
    const command = { type: 'OpenDispute', by, against: bowler.name, reason, claimed: number('claimed') } as const;
    await once([game, command], commandId => client.leagues.correct(name, game, command, { token, commandId }));
    onDone();
  };
  if (action === 'protest') {
    return (
      <Form submit="Record the protest" onSubmit={protest}>
        <div class="fields">
          <Field label="Protested by" name="by" required autofocus />
          <Field label="It should be" name="claimed" type="number" min={0} placeholder="Optional" />
        </div>
        <Field label="What is wrong" name="reason" required />
      </Form>
    );
  }
  if (action === 'release') {
    return (
      <RulingForm
        submit="Stop counting it"
        onDone={onDone}
        command={(_, signed) => ({ type: 'ReleaseGames', games: [game], ...signed })}
      >
        <p>The stored game, with its {count(bowlers.length, 'line')}, is kept. It can be taken in again.</p>
      </RulingForm>
    );
  }
  return (
    <SignedForm<BowlingCommand>
      submit="Record the correction"
      onDone={onDone}
      send={(command, options) => client.leagues.correct(name, game, command, { token, ...options })}
      command={({ number }, signed) => {
        const total = number('total');
        return total === undefined ? undefined : { type: 'RecordTotal', bowler: bowler.name, total, ...signed };
      }}
    >
      <Field label="It should be" name="total" type="number" min={0} max={300} required autofocus />
    </SignedForm>
  );
}
