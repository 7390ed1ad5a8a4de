// Follows the projection on a Scorebook server, which must name this page's origin in --cors.
const server = new URLSearchParams(location.search).get('server') ?? 'http://127.0.0.1:7300';
const status = document.querySelector('[role=status]');

// Each message is the whole table, and an EventSource connects again by itself.
const stream = new EventSource(`${server.replace(/\/$/, '')}/api/projections/spares/live`);
stream.addEventListener('message', ({ data }) => {
  const rows = JSON.parse(data);
  status.textContent = rows.length > 0 ? 'Live' : 'Nobody has shot at a spare yet.';
  document.querySelector('main').replaceChildren(...rows.map(tableOf));
});
stream.addEventListener('error', () => {
  status.textContent =
    stream.readyState === EventSource.CLOSED
      ? `${server} does not give the table. Start it with the plug-in and --cors ${location.origin}, and reload.`
      : `No connection to ${server}. Trying again…`;
});

// Anyone may type a name, so all text goes in as textContent and never as HTML.
function tableOf({ key: bowler, value: leaves }) {
  const table = document.querySelector('template').content.firstElementChild.cloneNode(true);
  table.caption.textContent = bowler;
  for (const { leave, split, made, chances } of leaves) {
    addRow(table.tBodies[0], split && !leave.endsWith('split') ? `${leave}, split` : leave, made, chances);
  }
  const sum = field => leaves.reduce((total, each) => total + each[field], 0);
  addRow(table.tFoot, 'All', sum('made'), sum('chances'));
  return table;
}

function addRow(section, label, made, chances) {
  const row = section.insertRow();
  for (const text of [label, `${made} of ${chances}`, `${Math.round((100 * made) / chances)}%`]) {
    row.insertCell().textContent = text;
  }
}
