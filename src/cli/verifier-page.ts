import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { ScorebookError } from '../errors/scorebook-error.js';

const assets = new URL('../../dist/web/assets/', import.meta.url);

/**
 * The built page as one file. It becomes the verifier when it finds its worker inside itself, so it needs no build of
 * its own. The file is ASCII, which survives a shell that re-encodes what it redirects.
 */
export function verifierPage(key = ''): string {
  const script = asScript(asset(/^index-.*\.js$/).toString());
  const worker = asScript(JSON.stringify(asset(/^audit-worker-.*\.js$/).toString()));
  const style = asset(/^index-.*\.css$/)
    .toString()
    .replace(/url\(\.\/([\w-]+\.woff2)\)/g, (_, font: string) => `url(${dataUrl('font/woff2', asset(RegExp(font)))})`)
    .replace(/\P{ASCII}/gu, character => `\\${character.codePointAt(0)?.toString(16)} `);
  const licences = asset(/^licenses\.txt$/)
    .toString()
    .replace(/[<&]|\P{ASCII}/gu, character => `&#${character.codePointAt(0)};`);
  const policy = [
    "default-src 'none'",
    `script-src '${digest(script)}'`,
    `style-src '${digest(style)}'`,
    'worker-src blob:',
    'font-src data:',
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="trusted-key" content="${key}">
<title>Scorebook verifier</title>
<link rel="icon" href="${dataUrl('image/svg+xml', asset(/^icon-.*\.svg$/))}">
<style>${style}</style>
<script type="application/json" id="audit-worker">${worker}</script>
<script type="module">${script}</script>
<template id="licences">${licences}</template>
</head>
<body><noscript>The verifier needs JavaScript.</noscript></body>
</html>
`;
}

function asset(pattern: RegExp): Buffer {
  const name = existsSync(assets) && readdirSync(assets).find(each => pattern.test(each));
  if (!name) throw new ScorebookError('route.no-page', 'The page has not been built. Run "npm run build".');
  return readFileSync(new URL(name, assets));
}

/** Escapes what would end a script's element, and all but printable ASCII. Minified code has those only in literals. */
function asScript(code: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return code.replace(/<(?=\/?script|!--)|[^\t\n -~]/gi, escaped);
}

function dataUrl(type: string, content: Buffer): string {
  return `data:${type};base64,${content.toString('base64')}`;
}

function digest(text: string): string {
  return `sha256-${hash('sha256', text, 'base64')}`;
}
