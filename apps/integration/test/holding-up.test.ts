// One file, so that these suites compile their shaders once between them.
import './holding-up/chained.js';
import './holding-up/views.js';
import './holding-up/transfers.js';
import './holding-up/plan-views.js';
import './holding-up/limits.js';
import './holding-up/memory.js';
import './holding-up/aborts.js';
import './holding-up/crowds.js';
import './holding-up/fallback.js';
import './holding-up/losses.js';
