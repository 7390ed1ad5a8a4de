import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.js';

interface Props {
  readonly icon?: IconName;
  /** Names a button that shows only its icon. */
  readonly label?: string;
  readonly look?: 'primary' | 'plain';
  readonly disabled?: boolean;
  /** Without it, the button submits its form. */
  readonly onClick?: () => void;
  readonly children?: ComponentChildren;
}

export function Button({ icon, label, look, disabled, onClick, children }: Props): VNode {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={classes('button', look, label && 'square')}
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function classes(...names: readonly (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}
