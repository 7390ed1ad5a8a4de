import type { VNode } from 'preact';
import { isVerifier } from '../browser/inline-worker.js';
import { useKeeper } from '../keeper/keeping.js';
import { Choice, Field, Form, type Answers } from '../ui/form.js';
import type { Question } from './use-audit.js';

interface Props {
  readonly names: readonly string[];
  readonly onAsk: (question: Question) => void;
}

export function Questions({ names, onAsk }: Props): VNode {
  const trusted = useKeeper().trustedKey.value;
  const ask = ({ text, number }: Answers): void => {
    const [name, claimed] = [text('name'), number('claimed')];
    const claims = name === undefined || claimed === undefined ? {} : Object.fromEntries([[name, claimed]]);
    onAsk({ claims, receipt: text('receipt'), key: text('key') });
  };
  return (
    <section class="card stack unprinted">
      <h2>Check a {names.length > 0 ? 'claim' : 'receipt'}</h2>
      <Form submit="Check" onSubmit={ask}>
        {names.length > 0 && (
          <div class="fields">
            <Choice label="Whose score" name="name" options={names.map(name => [name, name])} />
            <Field label="Claimed score" name="claimed" type="number" min={0} inputMode="numeric" />
          </div>
        )}
        <details>
          <summary>With a receipt{!isVerifier && ' or a trusted key'}</summary>
          <div class="stack tight">
            <Field label="Receipt" name="receipt" placeholder="Paste it here" />
            {!isVerifier && (
              <Field
                label="Signer’s public key"
                name="key"
                hint={`Only a key that you already trust verifies the signer.${trusted ? ` For this server, that is ${trusted}.` : ''}`}
              />
            )}
          </div>
        </details>
      </Form>
    </section>
  );
}
