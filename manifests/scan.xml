<?xml version="1.0" encoding="UTF-8"?>
<entry>
  <name>scan</name>
  <cuda_api_list>
    <toolkit>cudaDeviceSynchronize</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
  </cuda_api_list>
  <description><![CDATA[Gives each element the sum of all that come before it.]]></description>
  <includepaths/>
  <keyconcepts>
    <concept level="advanced">Data-Parallel Algorithms</concept>
    <concept level="advanced">Performance Strategies</concept>
  </keyconcepts>
  <keywords>
    <keyword>scan</keyword>
    <keyword>prefix sum</keyword>
  </keywords>
  <libraries/>
  <librarypaths/>
  <nsight_eclipse>true</nsight_eclipse>
  <primary_file>../packages/primitives/src/sample/scan.ts</primary_file>
  <scopes>
    <scope>1:Data-Parallel Algorithms</scope>
  </scopes>
  <supported_envs/>
  <supported_sm_architectures>
    <include>all</include>
  </supported_sm_architectures>
  <title>Scan</title>
</entry>
