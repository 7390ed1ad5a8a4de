import { connect } from '../../client/index.js';
import { basePath } from './base-path.js';

export const serverUrl = `${location.origin}${basePath}/`;

export const client = connect(serverUrl);
