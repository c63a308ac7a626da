// The kernels. They take addresses and counts, allocate nothing, and keep no state.
export { chooseInImage, listImage, splitChannels } from './image';
export { choose, choosePacked, contract, listGraph } from './list';
export { merge } from './merge';
