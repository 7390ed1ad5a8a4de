import { connect } from '../../client/index.js';

export const client = connect(location.origin);
