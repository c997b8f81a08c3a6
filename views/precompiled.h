// The headers that most of the window includes.
#pragma once

#include "engine/replay/precompiled.h"
#include "views/answers/json.h"
#include "views/canvas/code_rows.h"
#include "views/canvas/sheet.h"
#include "views/registry.h"
#include "views/session.h"

#include <QAbstractScrollArea>
#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QRegularExpression>
#include <QTimer>

#include <deque>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <unordered_map>
#include <variant>
