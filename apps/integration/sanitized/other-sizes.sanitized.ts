import { describeHalf } from './sizes.js';

describeHalf(1);
