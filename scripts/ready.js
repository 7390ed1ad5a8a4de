import './build.js';
