import { Fragment, type VNode } from 'preact';
import { Download } from '../../ui/download.js';
import { FaultCard, type Reveal } from './fault-card.js';
import { MadeUp } from './made-up.js';
import type { Verdict } from './verdict.js';

function ErrorMaps({ maps, colours }: NonNullable<Verdict['judged']>): VNode {
  return (
    <>
      <h3>Error map</h3>
      {maps.map(({ caption, url }) => (
        <figure key={caption} class="error-map">
          <img src={url} alt="Where the output is wrong" />
          <figcaption class="caption">{caption}</figcaption>
        </figure>
      ))}
      <p class="map-key">
        {colours.map(({ caption, url }) => (
          <span key={caption}>
            <img src={url} alt="" /> {caption}
          </span>
        ))}
      </p>
    </>
  );
}

interface ReportProps {
  verdict: Verdict;
  /** Undefined once the editor holds another text than the verdict's. */
  reveal: Reveal | undefined;
}

export function Report({ verdict, reveal }: ReportProps): VNode {
  const { faults, sections, judged, entryPoints } = verdict;
  return (
    <div class="report">
      {faults.map((fault, index) => (
        <FaultCard key={index} fault={fault} reveal={reveal} />
      ))}
      {sections.map(({ title, lines }, index) => (
        <Fragment key={title}>
          <h3>{title}</h3>
          <ul>
            {lines.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          {index === 0 && judged && judged.maps.length > 0 && <ErrorMaps {...judged} />}
        </Fragment>
      ))}
      {entryPoints && <MadeUp entryPoints={entryPoints} />}
      {judged && (
        <>
          <h3>The same check in a terminal</h3>
          <ul>
            <li>{judged.command}</li>
          </ul>
          <Download
            label="Download report"
            fileName={`${judged.job}-report.html`}
            create={reveal && (() => new Blob([judged.html], { type: 'text/html' }))}
          />
        </>
      )}
    </div>
  );
}
