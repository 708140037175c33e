<?xml version="1.0" encoding="utf-8"?>
<program type="glsl">
  <vertex file="glsl/patina.vs">
    <stream name="pos" attribute="a_vertex"/>
    <stream name="normal" attribute="a_normal"/>
    <stream name="uv0" attribute="a_uv0"/>
    <stream name="uv1" attribute="a_uv1"/>
    <stream name="uv4" attribute="a_tangent"/>
  </vertex>
  <fragment file="glsl/patina.fs"/>
</program>
