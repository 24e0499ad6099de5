import { render } from 'preact';
import { App } from './app.js';
import { takeTransfers } from './check/transfer.js';
import { setInput, showText } from './state/scan.js';
import { takeShared } from './state/shared-input.js';
import './styles/shell.css';
import './styles/check.css';
import './styles/results.css';

render(<App />, document.body);
takeTransfers();

if (location.hash === '#shared') {
  location.replace('#check');
  takeShared().then((shared) => shared && ('text' in shared ? showText(shared.text) : setInput(shared)));
}
