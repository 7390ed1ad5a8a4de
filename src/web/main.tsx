import { render } from 'preact';
import { App } from './shell/app.js';
import { acceptHandover } from './shell/handover.js';
import { followLinks } from './shell/navigation.js';
import './styles/index.css';

acceptHandover();
addEventListener('hashchange', acceptHandover);
followLinks();
render(<App />, document.body);
