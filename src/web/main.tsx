import { render } from 'preact';
import { watchLinks } from './access/link-watch.js';
import { sendTaps } from './bowling/tap-sender.js';
import { App } from './shell/app.js';
import { acceptHandover } from './shell/handover.js';
import { followLinks } from './shell/navigation.js';
import { learnAccessMode } from './shell/server.js';
import { ignoreDoubleTaps } from './ui/double-taps.js';
import '@fontsource-variable/archivo/wdth.css';
import './styles/index.css';

learnAccessMode();
acceptHandover();
addEventListener('hashchange', acceptHandover);
followLinks();
ignoreDoubleTaps();
sendTaps();
watchLinks();
render(<App />, document.body);
