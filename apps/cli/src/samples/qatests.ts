// The runs that a sample's manifest asks for.

import type { Sample, SampleFlags } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { Command } from 'commander';
import { respell, withSampleFlags } from './flags.js';
import { manifestOf } from './manifests.js';

export interface Trial {
  sample: Sample;
  own: SampleFlags;
  /** As the manifest spells it; empty for the one run of a sample that lists none. */
  qatest?: string;
}

function flagsOf(sample: Sample, qatest: string, given: SampleFlags): SampleFlags {
  const refuse = (cause: string): never => {
    throw refusal(`the qatest "${qatest}" of ${sample.name}: ${cause}`);
  };
  const flags = withSampleFlags(new Command(), sample)
    .configureOutput({ outputError: (text) => refuse(text.trim().replace(/^error: /, '')) })
    .parse(qatest.match(/\S+/g)?.map(respell) ?? [], { from: 'user' })
    .opts();
  for (const name of Object.keys(flags)) {
    if (name in given) refuse(`it sets --${name} itself; leave out that or --qa`);
  }
  return { ...given, ...flags };
}

/** The flags that were given are added to each qatest's. */
export function qatestsOf(sample: Sample, given: SampleFlags): Trial[] {
  const { qatests } = manifestOf(sample);
  return (qatests.length > 0 ? qatests : ['']).map((qatest) => ({
    sample,
    own: flagsOf(sample, qatest, given),
    qatest,
  }));
}
