<?xml version="1.0" encoding="UTF-8"?>
<entry>
  <name>radixSortThrust</name>
  <cuda_api_list>
    <toolkit>cudaEventCreate</toolkit>
    <toolkit>cudaEventDestroy</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventSynchronize</toolkit>
    <toolkit>cudaGetDevice</toolkit>
    <toolkit>cudaGetDeviceProperties</toolkit>
  </cuda_api_list>
  <description><![CDATA[Sorts keys a few bits at a time, and moves values with them.]]></description>
  <includepaths/>
  <keyconcepts>
    <concept level="advanced">Data-Parallel Algorithms</concept>
    <concept level="advanced">Performance Strategies</concept>
  </keyconcepts>
  <keywords>
    <keyword>radix sort</keyword>
    <keyword>keys and values</keyword>
  </keywords>
  <libraries/>
  <librarypaths/>
  <nsight_eclipse>true</nsight_eclipse>
  <primary_file>../packages/primitives/src/sample/sort.ts</primary_file>
  <scopes>
    <scope>1:Data-Parallel Algorithms</scope>
  </scopes>
  <supported_envs/>
  <supported_sm_architectures>
    <include>all</include>
  </supported_sm_architectures>
  <title>Sort</title>
</entry>
