import { render } from 'preact';
import { App } from './shell/app.js';
import { acceptHandover } from './shell/handover.js';
import { followLinks } from './shell/navigation.js';
import '@fontsource-variable/archivo/wdth.css';
import './styles/index.css';

acceptHandover();
addEventListener('hashchange', acceptHandover);
followLinks();
render(<App />, document.body);
