// The client cannot import the declarations, whose functions need Node and a store. It gets what it needs as data.
import { catalogue } from '../../dist/operations/catalogue.js';
import * as httpOnly from '../../dist/operations/http-only.js';
import { libraryOnly } from '../../dist/operations/access/rules.js';
import { isOperation, signatureOf } from '../../dist/runtime/operation.js';
import { layoutOf } from '../../dist/server/requests.js';

function routeOf(operation) {
  const { kind, options, http } = operation;
  const { fields } = layoutOf(operation, http);
  return {
    route: http.route,
    body: http.body,
    fields: Object.keys(fields).length > 0 ? fields : undefined,
    wrap: http.wrap,
    takesCommandId: 'commandId' in options.shape || undefined,
    givesFile: kind === 'download' || undefined,
  };
}

export function clientRoutes() {
  const line = (name, value) => `  ${JSON.stringify(name)}: ${JSON.stringify(value)},`;
  const methods = catalogue.entries
    .filter(([name, job]) => isOperation(job) && job.access !== libraryOnly && !(name in httpOnly))
    .map(([name, each]) => line(name, { ...signatureOf(each), http: each.http && routeOf(each) }));
  return `// Written by \`npm run reference\` from the declarations in src/operations.
import type { Signature } from '../runtime/operation.js';
import type { ClientRoute } from './requests.js';

// prettier-ignore
export const methods: Readonly<Record<string, Signature & { readonly http?: ClientRoute }>> = {
${methods.join('\n')}
};

// prettier-ignore
export const otherRoutes = {
${Object.entries(httpOnly)
  .map(([name, each]) => line(name, routeOf(each)))
  .join('\n')}
} satisfies Record<string, ClientRoute>;
`;
}
