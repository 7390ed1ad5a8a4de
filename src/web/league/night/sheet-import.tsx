import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Client } from '../../../client/index.js';
import { questionsOf, withAnswer } from '../../../errors/question.js';
import type { SheetOptions } from '../../../files/sheets/options.js';
import { bytesOf } from '../../browser/file-bytes.js';
import { leaguePath } from '../../browser/navigation.js';
import { client } from '../../browser/server.js';
import { Changes } from '../../corrections/changes.js';
import { ImportOutcome } from '../../sheets/import-outcome.js';
import { Reading } from '../../sheets/reading.js';
import { useReading } from '../../sheets/use-reading.js';
import { Form } from '../../ui/form.js';
import { Icon } from '../../ui/icon.js';
import { Questions } from '../../ui/questions.js';
import { Loading, Problem } from '../../ui/states.js';
import { useLatest } from '../../ui/use-latest.js';
import { useLeague } from '../league.js';

type ImportReport = Awaited<ReturnType<Client['leagues']['import']>>;

export function SheetImport(): VNode {
  const [chosen, choose] = useState<{ readonly file: File; readonly at: number }>();
  const take = (file: File | undefined): void => file && choose({ file, at: performance.now() });
  return (
    <>
      <section
        class="card stack"
        // Dropped anywhere else, a file goes to the audit.
        onDragOver={event => {
          event.preventDefault();
          event.stopPropagation();
        }}
        onDrop={event => {
          event.preventDefault();
          take(event.dataTransfer?.files[0]);
        }}
      >
        <h2>{chosen?.file.name ?? 'Import a sheet'}</h2>
        <p>
          A CSV file or a workbook, of one night or a season. It brings its own teams and pairings, and rows that are
          here already are not counted twice.
        </p>
        <div class="row">
          <label class="file-chooser button">
            <input
              type="file"
              class="unseen"
              onChange={({ currentTarget: input }) => {
                take(input.files?.[0]);
                // Lets the same file be chosen again once it has been mended.
                input.value = '';
              }}
            />
            <Icon name="file" /> Choose a sheet
          </label>
        </div>
      </section>
      {chosen && <Chosen key={chosen.at} file={chosen.file} />}
    </>
  );
}

function Chosen({ file }: { readonly file: File }): VNode {
  const { shown, usable, error } = useReading(file);
  if (!shown) return error ? <Problem error={error} /> : <Loading what="the sheet" />;
  return (
    <>
      <Problem error={error} />
      <Reading {...shown} />
      {usable && <Import file={file} options={usable} onChange={shown.onChange} />}
    </>
  );
}

interface ImportProps {
  readonly file: File;
  readonly options: SheetOptions;
  readonly onChange: (options: SheetOptions) => void;
}

function Import({ file, options, onChange }: ImportProps): VNode {
  const { name, token } = useLeague();
  const [update, setUpdate] = useState(false);
  const [report, setReport] = useState<ImportReport>();
  const send = async (dryRun: boolean): Promise<ImportReport> =>
    client.leagues.import(name, await bytesOf(file), { ...options, update, dryRun, token });
  const { value: preview, error } = useLatest(() => send(true), [update]);
  const questions = questionsOf(error);
  if (questions.length > 0)
    return <Questions questions={questions} onAnswer={choice => onChange(withAnswer(options, choice))} />;
  return (
    <section class="card stack" aria-label="Import">
      {report ? (
        <>
          <ImportOutcome report={report} />
          {update && <Changes title="This has changed" changes={report.changes} />}
          <a class="button primary" href={leaguePath(name)}>
            See the sheet
          </a>
        </>
      ) : (
        <Form
          submit="Import into the league"
          ready={preview !== undefined && !error}
          onSubmit={async () => setReport(await send(false))}
        >
          <Problem error={error} />
          {preview ? !error && <ImportOutcome report={preview} preview /> : !error && <Loading what="the preview" />}
          {update && preview && <Changes title="This would change" changes={preview.changes} />}
          {(update || preview?.games.some(({ outcome }) => outcome === 'changed')) && (
            <label class="check">
              <input type="checkbox" checked={update} onChange={() => setUpdate(!update)} /> Record changed rows as
              corrections
            </label>
          )}
        </Form>
      )}
    </section>
  );
}
