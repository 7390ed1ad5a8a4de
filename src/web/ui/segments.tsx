import type { VNode } from 'preact';

interface Props<Value> {
  readonly label: string;
  readonly options: readonly (readonly [value: Value, text: string])[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** A choice among a few, all in sight. */
export function Segments<Value>({ label, options, value, onChange }: Props<Value>): VNode {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}

interface TabsProps {
  readonly label: string;
  readonly links: readonly (readonly [href: string, text: string])[];
  readonly current: string;
}

/** The same look, for a choice among pages. */
export function Tabs({ label, links, current }: TabsProps): VNode {
  return (
    <nav class="segments" aria-label={label}>
      {links.map(([href, text]) => (
        <a key={href} href={href} aria-current={href === current ? 'page' : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}
