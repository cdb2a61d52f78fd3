<?xml version="1.0" encoding="UTF-8"?>
<tileset name="ice" tilewidth="16" tileheight="16" tilecount="1" columns="1">
 <image source="ice.png" width="16" height="16"/>
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
