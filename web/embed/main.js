// ashdeck.js: defines the elements that a chapter may use.
import { AshdeckChart, AshdeckClaim, AshdeckTable } from '../prose/figures.js';
import { AshdeckKnob } from '../prose/knob.js';
import { AshdeckNumber } from '../prose/number.js';
import { AshdeckScenario } from '../prose/scenario.js';
import { AshdeckPrototype } from './element.js';

// Each comes after those that it calls on.
const ELEMENTS = {
  'ashdeck-scenario': AshdeckScenario,
  'ashdeck-number': AshdeckNumber,
  'ashdeck-table': AshdeckTable,
  'ashdeck-chart': AshdeckChart,
  'ashdeck-claim': AshdeckClaim,
  'ashdeck-knob': AshdeckKnob,
  'ashdeck-prototype': AshdeckPrototype,
};

function define() {
  // Each copied embed line brings this script again.
  for (const [tag, element] of Object.entries(ELEMENTS))
    if (!customElements.get(tag)) customElements.define(tag, element);
}

// While the page is being parsed, an element's content has not arrived yet.
if (document.readyState === 'loading') addEventListener('DOMContentLoaded', define);
else define();
