<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-patina">
    <comment>Patina project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="patina"/>
    <glob pattern="*.patina"/>
  </mime-type>
</mime-info>
