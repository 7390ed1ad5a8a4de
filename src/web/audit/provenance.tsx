import type { VNode } from 'preact';
import { isVerifier } from '../browser/inline-worker.js';

/** Who made a report, and whose key it believed. A reader of the printed page has no other way to know. */
export function Provenance({ trustedKey }: { readonly trustedKey: string | undefined }): VNode {
  return (
    <p class="provenance quiet small">
      {isVerifier
        ? 'Worked out by the verifier, with no server.'
        : `Worked out in this browser, by the page of ${location.host}.`}{' '}
      {trustedKey ? (
        <>
          The trusted key is <code>{trustedKey.replace(/.{8}(?!$)/g, '$& ')}</code>.
        </>
      ) : (
        'No key is trusted.'
      )}
    </p>
  );
}

/** Room on paper for those who rule on a report. */
export function Ruling(): VNode {
  return (
    <section class="ruling">
      <h2>Ruling</h2>
      <p />
      <p />
      <p />
      <div>
        <p>Signed</p>
        <p>Date</p>
      </div>
    </section>
  );
}
