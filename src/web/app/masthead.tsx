import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import logo from '../icon.svg';
import { heldLinks } from '../browser/links.js';
import { stored } from '../browser/stored.js';
import { Button } from '../ui/button.js';
import { Icon } from '../ui/icon.js';
import { useCurrent } from '../ui/use-latest.js';
import { LinksDialog } from './links-dialog.js';

const places = [
  ['/', 'Games'],
  ['/leagues', 'Leagues'],
  ['/standings', 'Standings'],
  ['/audit', 'Audit a file'],
  ['/receipts', 'My receipts'],
] as const;

export function Masthead({ path }: { readonly path: string }): VNode {
  const [asking, setAsking] = useState(false);
  const holdsLink = useCurrent(heldLinks).length > 0;
  return (
    <header class="masthead">
      <button type="button" class="button skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip to the content
      </button>
      <a class="brand" href="/">
        <img src={logo} alt="" width="30" height="30" /> Scorebook
      </a>
      <nav aria-label="Scorebook">
        {places.map(([href, text]) => (
          <a key={href} href={href} aria-current={href === path ? 'page' : undefined}>
            {href === '/receipts' && <Icon name="receipt" />}
            {text}
          </a>
        ))}
      </nav>
      <div class={holdsLink ? 'operating' : undefined}>
        <Button icon="key" label="Your links" look="plain" onClick={() => setAsking(true)} />
      </div>
      <ThemeSwitch />
      {asking && <LinksDialog onClose={() => setAsking(false)} />}
    </header>
  );
}

const chosenTheme = stored<'light' | 'dark' | null>('localStorage', 'theme', null);

function ThemeSwitch(): VNode {
  const chosen = useCurrent(chosenTheme);
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const other = (chosen ?? system) === 'dark' ? 'light' : 'dark';
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen ?? '';
  }, [chosen]);
  return (
    <Button
      icon={other === 'dark' ? 'moon' : 'sun'}
      label={`Switch to the ${other} theme`}
      look="plain"
      onClick={() => chosenTheme.next(other === system ? null : other)}
    />
  );
}
