import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './styles/theme.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/results.css';
import './styles/code.css';
import './styles/shader.css';
import './styles/manual.css';
import { render } from 'preact';
import { App } from './app.js';
import { inspectMachine, MachineContext } from './machine.js';

// A file that is dropped where nothing takes it would replace the page.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
}

inspectMachine().then((machine) =>
  render(
    <MachineContext.Provider value={machine}>
      <App />
    </MachineContext.Provider>,
    document.body,
  ),
);
