import { invalidUrl } from './failures.js';

interface ServerUrl {
  readonly scheme: string;
  /** `user:password`, still percent-encoded. */
  readonly credentials: string | undefined;
  readonly hosts: string;
  readonly query: string;
}

// `URL` would refuse a list of hosts. And when a password holds a bare / ? or #, it takes the rest for something to
// show.
const shape = /^([a-z+]+):\/\/(?:([^/?#]*)@)?([^/?#@]*)(?:\/[^?#@]*)?(?:\?([^=#@]*=[^#]*)?)?$/;

export function parseServerUrl(url: string): ServerUrl {
  const [, scheme, credentials, hosts, query = ''] = shape.exec(url) ?? [];
  if (scheme === undefined || hosts === undefined) throw malformedUrl();
  return { scheme, credentials, hosts, query };
}

/** The drivers' own messages can quote a password, so they are never passed on. */
export function orMalformed<Parsed>(parse: () => Parsed): Parsed {
  try {
    return parse();
  } catch {
    throw malformedUrl();
  }
}

function malformedUrl(): Error {
  return invalidUrl('check its host, port, options and the files that they name, and percent-encode the password');
}
