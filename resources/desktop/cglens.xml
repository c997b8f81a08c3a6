<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cglens-trace">
    <comment>cglens trace</comment>
    <icon name="cglens"/>
    <glob pattern="*.cgtrace"/>
    <magic priority="60">
      <match type="string" offset="0" value="\x89CGTRACE"/>
    </magic>
  </mime-type>
  <mime-type type="text/x-cglens-lesson">
    <comment>cglens lesson</comment>
    <sub-class-of type="text/plain"/>
    <icon name="cglens"/>
    <glob pattern="*.cglesson"/>
  </mime-type>
</mime-info>
