import type { ComponentChildren, VNode } from 'preact';
import { messageOf } from '../../errors/scorebook-error.js';
import { Button } from './button.js';
import { Icon, type IconName } from './icon.js';

export function Loading({ what }: { readonly what: string }): VNode {
  return (
    <div class="blank loading" role="status">
      <div class="spinner" />
      <p>Loading {what}…</p>
    </div>
  );
}

interface BlankProps {
  readonly icon: IconName;
  readonly title: string;
  readonly heading?: 'h1' | 'h2';
  readonly children?: ComponentChildren;
}

export function Blank({ icon, title, heading: Heading = 'h2', children }: BlankProps): VNode {
  return (
    <div class="blank">
      <Icon name={icon} />
      <Heading>{title}</Heading>
      {children}
    </div>
  );
}

/** A refusal or a failure, beside the thing that was tried. */
export function Problem({ error }: { readonly error: unknown }): VNode | null {
  if (error === undefined) return null;
  return (
    <p class="notice bad" role="alert">
      {messageOf(error)}
    </p>
  );
}

interface FailedProps extends Pick<BlankProps, 'title' | 'heading'> {
  readonly error: unknown;
  readonly onRetry?: () => void;
}

/** Stands in for something that could not be loaded. */
export function Failed({ error, onRetry, ...blank }: FailedProps): VNode {
  return (
    <Blank icon="alert" {...blank}>
      <p role="alert">{messageOf(error)}</p>
      {onRetry ? (
        <Button onClick={onRetry}>Try again</Button>
      ) : (
        <a class="button" href="/">
          Back to the games
        </a>
      )}
    </Blank>
  );
}
