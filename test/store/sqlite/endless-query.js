// A thread that is all but always inside the SQLite driver.
import { randomUUID } from 'node:crypto';
import { offer } from '../../../dist/concurrency/thread.js';
import { openDatabase } from '../../../dist/store/sqlite/database.js';

const count = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300000) SELECT count(*) FROM n';

const owner = offer({
  async query(method) {
    const database = await openDatabase(':memory:', { durability: 'relaxed' });
    await owner.begun();
    for (;;) database[method](method === 'run' ? `CREATE TABLE t${randomUUID().slice(0, 8)} AS ${count}` : count);
  },
});
