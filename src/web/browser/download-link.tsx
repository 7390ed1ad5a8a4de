import type { ComponentChildren, VNode } from 'preact';
import { Icon } from '../ui/icon.js';
import { Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { usualToken } from './links.js';
import { request } from './server.js';

interface Props {
  readonly path: string;
  /** The file's name, if not the one that the server gives. */
  readonly name?: string;
  readonly children: ComponentChildren;
}

/** A link to a file of the API. A browser sends no token with a link, so the page fetches the file if it holds one. */
export function DownloadLink({ path, name, children }: Props): VNode {
  const { run, error } = useAction();
  const fetchWithToken = (event: Event): void => {
    if (usualToken() === undefined) return;
    event.preventDefault();
    run(async () => {
      const { bytes, headers } = await request(path);
      const given = /filename(?:\*=UTF-8''|=")([^"]+)/.exec(headers.get('content-disposition') ?? '')?.[1];
      save(name ?? decodeURIComponent(given ?? 'scorebook'), bytes);
    });
  };
  return (
    <>
      <a class="button" href={path} download={name ?? true} onClick={fetchWithToken}>
        <Icon name="download" /> {children}
      </a>
      <Problem error={error} />
    </>
  );
}

export function save(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers read it only once the reader has chosen where it goes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
