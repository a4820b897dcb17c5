<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sandtable-project">
    <comment>Sandtable project</comment>
    <comment xml:lang="el">Έργο του Sandtable</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="sandtable-studio"/>
    <glob pattern="*.sandtable"/>
  </mime-type>
  <mime-type type="application/x-sandtable-pack">
    <comment>Sandtable game</comment>
    <comment xml:lang="el">Παιχνίδι του Sandtable</comment>
    <icon name="sandtable-player"/>
    <!-- Other programs use the extension too, and then the signature decides. -->
    <glob pattern="*.pack"/>
    <magic priority="80"><match type="string" offset="0" value="SANDPACK"/></magic>
  </mime-type>
</mime-info>
